"""La ruta que la versión 1.0 escribió en el `nbgrader_config.py` de cada curso."""
