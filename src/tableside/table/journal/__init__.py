"""The story looked back on: by session and scene, in a recap, in charts and on paper."""
