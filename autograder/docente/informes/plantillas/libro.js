// Filtra la tabla del libro. Los filtros se guardan en el historial, y así sobreviven a «Atrás».
const filtros = $("#filtros");
const filas = $$(".libro tbody tr");
const senas = filas.map((fila) => plegar(fila.dataset.senas));

function filtrar() {
  const elegidos = Object.fromEntries(new FormData(filtros));
  const { buscar, estado, seccion } = elegidos;
  const palabras = palabrasDe(buscar);
  filas.forEach((fila, numero) => {
    fila.hidden = !(
      palabras.every((palabra) => senas[numero].includes(palabra)) &&
      (!estado || fila.dataset.estados.split(" ").includes(estado)) &&
      (!seccion || JSON.parse(fila.dataset.secciones).includes(seccion))
    );
  });
  $("#recuento").textContent = `${filas.filter((fila) => !fila.hidden).length} de ${filas.length} estudiantes.`;
  history.replaceState(elegidos, "");
}

for (const [nombre, valor] of Object.entries(history.state ?? {})) filtros.elements[nombre].value = valor;
filtros.addEventListener("input", filtrar);
filtros.addEventListener("submit", (evento) => evento.preventDefault());
filtrar();
