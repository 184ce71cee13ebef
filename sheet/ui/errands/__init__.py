"""What the menu items do. Each takes the window, and may raise a `Refusal` for it to show."""
