"""One schema gives the checks, the designer's fields, the tooltips and the JSON Schemas."""
