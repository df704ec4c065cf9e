"""PDF, through pdfium. Lengths are points, in a frame where the page's text runs rightwards and y grows upwards."""
