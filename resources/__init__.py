"""Rules data, fonts, icons and samples. Installed as `sheet.resources`."""
