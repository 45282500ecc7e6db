"""The designer's document, and saving it back with only the edited text changed."""
