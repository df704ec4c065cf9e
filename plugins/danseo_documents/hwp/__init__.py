"""HWP 5, HWPX and HWPML, which are three forms of one document model."""
