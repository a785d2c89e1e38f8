"""Convierte en hechos los archivos del docente: una descarga, la hoja de Moodle y la lista."""
