"""The Commands page: the editor, and its dialogs for options and imports."""
