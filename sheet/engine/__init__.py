"""What every game shares. Imports neither Qt nor storage."""
