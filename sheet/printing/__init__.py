"""Pages and exports: for the printer, PDF, images and text alike."""
