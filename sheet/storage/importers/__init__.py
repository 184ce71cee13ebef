"""Characters from other tools. Each importer has `recognizes(source)` and `convert(source, draft)`."""
