"""Pictures: their records, who may see them, their pixels, and the things that show them.

To let a record show a picture, give it a field of the type `PictureId`, and ask for it with
`ask_picture`. Deleting the picture blanks that field, or deletes a record that needs it.

An importer makes each picture with `new_picture`, and puts it in `Bundle.pictures`. Only those
that the imported records mention are stored.
"""
