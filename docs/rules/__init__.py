"""The rules pages, installed as `sheet.rules_pages` so that Help shows these very files."""
