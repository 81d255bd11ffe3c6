"""People's text: cleaning what they type, comparing names, and putting things into English."""
