"""El libro del periodo: junta carpetas calificadas y notas de fuera por estudiante."""
