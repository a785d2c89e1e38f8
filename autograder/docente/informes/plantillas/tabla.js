// Filtra y ordena la tabla. La vista se guarda en el historial, y así sobrevive a «Atrás».
const FILAS_A_LA_VISTA = 60;
const vista = { columna: 0, signo: 1, filtros: {}, ficha: null };
let datos, fichas, numeroDe, cuerpo, filas, titulos, filtros, ordenadas, filtradas, senas;

const recordar = () => history.replaceState(vista, "");

// Al abrir la página y, en la aplicación, cada vez que se renueva.
function leerLaClase() {
  datos = JSON.parse($("#datos").textContent);
  fichas = datos.fichas;
  numeroDe = new Map(fichas.map((ficha, numero) => [ficha.estudiante, numero]));
  cuerpo = $("#tabla tbody");
  filas = [...cuerpo.rows];
  titulos = [...$("#tabla").tHead.rows[1].cells];
  filtros = $("#filtros");
  filtradas = ordenadas = fichas.map((_, numero) => numero);
  senas = fichas.map((ficha) => plegar(ficha.senas));
}

// Las filas ya vienen por nombre. Las que no tienen valor en la columna van siempre al final.
function ordenar() {
  if (vista.columna >= titulos.length) vista.columna = 0;
  const { columna, signo } = vista;
  for (const titulo of titulos) titulo.removeAttribute("aria-sort");
  titulos[columna].setAttribute("aria-sort", signo > 0 ? "ascending" : "descending");
  const valores = filas.map((fila, numero) => {
    const celda = fila.cells[columna];
    return [columna ? parseFloat(celda?.dataset.v ?? celda?.textContent) : numero, numero];
  });
  valores.sort(([a], [b]) => isNaN(a) - isNaN(b) || signo * (a - b) || 0);
  const nuevas = valores.map(([, numero]) => numero);
  if (nuevas.some((numero, puesto) => numero !== ordenadas[puesto])) {
    cuerpo.replaceChildren();
    cuerpo.append(...nuevas.map((numero) => filas[numero]));
  }
  ordenadas = nuevas;
}

function filtrar() {
  const { buscar = "", estado, seccion, funcion, como, error, todas } = vista.filtros;
  const palabras = palabrasDe(buscar);
  const columna = titulos.findIndex((titulo) => titulo.dataset.funcion === funcion);
  const funcionComoSePide = (numero) => {
    const suyo = filas[numero].cells[columna]?.getAttribute("aria-label");
    return como ? suyo === como : suyo && suyo !== "bien";
  };
  filtradas = ordenadas.filter(
    (numero) =>
      palabras.every((palabra) => senas[numero].includes(palabra)) &&
      (!estado || fichas[numero].estados.includes(estado)) &&
      (!seccion || fichas[numero].secciones.includes(seccion)) &&
      (!error || fichas[numero].errores.includes(error)) &&
      (!funcion || funcionComoSePide(numero)),
  );
  // Dibujar miles de filas tarda segundos: solo se hace a petición.
  const limite = todas ? Infinity : FILAS_A_LA_VISTA;
  const puestos = new Map(filtradas.map((numero, puesto) => [numero, puesto]));
  filas.forEach((fila, numero) => {
    fila.hidden = !puestos.has(numero);
    fila.classList.toggle("sobra", puestos.get(numero) >= limite);
  });
  $("#como").hidden = !funcion;
  $("#todas").parentElement.hidden = filtradas.length <= FILAS_A_LA_VISTA;
  $("#recuento").textContent =
    `${filtradas.length} de ${filas.length} estudiantes` +
    (filtradas.length > limite ? `; se ven los ${limite} primeros.` : ".");
}

function ponerFiltros(nuevos) {
  for (const campo of filtros.elements) {
    if (campo.type === "checkbox") campo.checked = campo.name in nuevos;
    else if (campo.name) campo.value = nuevos[campo.name] ?? "";
    // Tras volver a calificar, puede que la opción ya no exista.
    if (campo.selectedIndex < 0) campo.value = "";
  }
  leerFiltros();
}

function leerFiltros() {
  vista.filtros = Object.fromEntries(new FormData(filtros));
  filtrar();
  recordar();
}

al("click", "#tabla thead button", (boton) => {
  const columna = titulos.indexOf(boton.parentElement);
  vista.signo = vista.columna === columna ? -vista.signo : 1;
  vista.columna = columna;
  ordenar();
  leerFiltros();
});
al("input", "#filtros, #todas", leerFiltros);
al("submit", "#filtros", (_, evento) => evento.preventDefault());
al("reset", "#filtros", () => ponerFiltros({}));
al("click", "[data-error]", (boton) => {
  ponerFiltros({ error: boton.dataset.error });
  $("#estudiantes").scrollIntoView();
  filtros.error.focus();
});
leerLaClase();
