"""El temario de este curso: lecciones, enunciados y soluciones. No viaja en el kit."""
