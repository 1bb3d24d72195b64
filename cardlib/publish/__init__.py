"""Getting the course to learners: JupyterLab, and Voila with our own template."""
