"""One document model, rendered to HTML and to PDF, and the style of plots."""
