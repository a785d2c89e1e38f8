"""Las protecciones del núcleo para un trabajador. `docs/seguridad.md` dice qué cubren."""

from __future__ import annotations

import errno
import os
import site
import stat
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from autograder.trabajador import limites

SIN_LIMITES = "límites del núcleo a la memoria y al tamaño de los archivos (solo en Linux)"
SIN_LANDLOCK = "aislamiento de archivos (Landlock, de Linux 5.13 en adelante)"
SIN_SECCOMP = "bloqueo de red, procesos y señales (seccomp: Linux con libseccomp)"

_DEL_SISTEMA = [
    *["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"],
    *["/usr/share/zoneinfo", "/usr/share/fonts", "/sys/devices/system/cpu", "/dev/urandom"],
]
_LLAMADAS = """
    read write readv writev pread64 pwrite64 lseek close close_range open openat dup dup2 dup3
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename
    renameat renameat2 ftruncate fsync fdatasync umask pipe pipe2 sendto recvfrom
    mmap munmap mremap mprotect madvise brk mbind membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait pause
    nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday time times getrusage
    getpid gettid getppid getuid geteuid getgid getegid uname sysinfo getrandom getrlimit
    exit exit_group
"""
_CLONE_THREAD = 0x10000
_DE_MUESTRA = [m.origin for m in map(find_spec, ("json", "numpy", "pandas")) if m and m.origin]


class Confinamiento:
    """Se prepara una vez en el lanzador y se aplica en cada trabajador."""

    def __init__(self, vetadas: list[str], raiz: str, usuario: str | None = None) -> None:
        """`raiz` es la carpeta bajo la que estarán las de los trabajadores."""
        self._usuario = usuario
        self.ausentes: list[str] = []
        self._lectura: Any = None
        self._filtro: Any = None
        if sys.platform != "linux":
            self.ausentes = [SIN_LIMITES, SIN_LANDLOCK, SIN_SECCOMP]
            return
        try:
            self._lectura = _lectura(_legibles([Path(ruta) for ruta in vetadas]), raiz)
            _ensayar(self._lectura, Path(raiz))
        # Sin Landlock, su biblioteca lanza `ValueError` si la versión del núcleo es como `6.1.85+`.
        except (ImportError, OSError, ValueError):
            self._lectura = None
            self.ausentes.append(SIN_LANDLOCK)
        try:
            self._filtro = _filtro()
        except (ImportError, OSError, RuntimeError):
            self.ausentes.append(SIN_SECCOMP)

    def aplicar(self, carpeta: Path) -> None:
        if sys.platform == "linux":
            _limitar()
        if self._usuario:
            _cambiar_de_usuario(self._usuario, carpeta)
        if self._lectura is not None:
            _escritura(carpeta).apply()
            self._lectura.apply()
        if self._filtro is not None:
            self._filtro.load()


def _leer_las_bibliotecas() -> None:
    """Lanza `OSError` si este hilo no podría importar de Python, de NumPy o de pandas."""
    for archivo in _DE_MUESTRA:
        os.listdir(os.path.dirname(archivo))
        open(archivo, "rb").close()


def _ensayar(lectura: Any, raiz: Path) -> None:
    """Hay discos, como `/mnt/c` en WSL2, en los que Landlock deniega lo que se le permitió.

    Las reglas solo atan al hilo que las aplica, así que se ensayan en uno de usar y tirar.
    """

    def ensayo() -> None:
        _escritura(raiz).apply()
        lectura.apply()
        _leer_las_bibliotecas()
        os.listdir(raiz)

    with ThreadPoolExecutor(1) as hilo:
        hilo.submit(ensayo).result()


def _cambiar_de_usuario(usuario: str, carpeta: Path) -> None:
    import pwd

    cuenta = pwd.getpwnam(usuario)
    carpeta.parent.chmod(carpeta.parent.stat().st_mode & 0o7777 | stat.S_IXOTH)
    os.chown(carpeta, cuenta.pw_uid, cuenta.pw_gid)
    os.setgroups([])
    os.setgid(cuenta.pw_gid)
    os.setuid(cuenta.pw_uid)
    _leer_las_bibliotecas()  # mejor que no arranque a que un `import` le cueste puntos a alguien


def _limitar() -> None:
    import resource

    ocupada = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    for limite, valor in {
        resource.RLIMIT_AS: ocupada + limites.BYTES_DE_MEMORIA,
        resource.RLIMIT_FSIZE: limites.BYTES_POR_ARCHIVO,
        resource.RLIMIT_NOFILE: 256,
        resource.RLIMIT_CORE: 0,
        resource.RLIMIT_CPU: limites.SEGUNDOS_DE_UN_HUERFANO,
    }.items():
        actual = resource.getrlimit(limite)[1]
        tope = valor if actual == resource.RLIM_INFINITY else min(valor, actual)
        resource.setrlimit(limite, (tope, tope))


def _legibles(vetadas: list[Path]) -> list[tuple[str, bool]]:
    """Python, sus bibliotecas y las del sistema, menos lo vetado y las soluciones instaladas."""
    paquetes = [p for p in sys.path if p.endswith(("site-packages", "dist-packages"))]
    paquetes += site.getsitepackages([sys.prefix, sys.base_prefix])
    raices = [*paquetes, sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", *_DEL_SISTEMA]
    nuestras = [Path(p) for p in paquetes] + [Path(__file__).parents[2]]
    vetadas = vetadas + [p / nombre for p in nuestras for nombre in ("soluciones", "autograder")]
    fuera = [os.path.realpath(ruta) + "/" for ruta in vetadas if ruta.exists()]
    reales = sorted({os.path.realpath(raiz) for raiz in raices})
    # Una carpeta vetada puede contener a Python (un curso con su `.venv`): no por eso lo veta.
    return sorted(
        {
            permitida
            for raiz in reales
            for permitida in _sin_vetadas(raiz, [v for v in fuera if v.startswith(raiz + "/")])
        }
    )


def _sin_vetadas(ruta: str, vetadas: list[str]) -> Iterator[tuple[str, bool]]:
    """Landlock solo sabe permitir: para excluir algo se permite todo lo que tiene alrededor."""
    dentro = [v for v in vetadas if v.startswith(ruta + "/")]
    if not os.path.lexists(ruta) or ruta + "/" in dentro or os.path.islink(ruta):
        return
    if not dentro:
        yield ruta, True
        return
    yield ruta, False
    for nombre in os.listdir(ruta):
        yield from _sin_vetadas(f"{ruta}/{nombre}", dentro)


def _lectura(legibles: Iterable[tuple[str, bool]], raiz: str) -> Any:
    """Las reglas de lectura son cientos, y las mismas para todos: se preparan una sola vez."""
    from landlock import FSAccess, Ruleset

    de_carpeta = FSAccess.READ_DIR | FSAccess.READ_FILE
    reglas = Ruleset(de_carpeta)
    for ruta, entera in legibles:
        try:
            acceso = de_carpeta if stat.S_ISDIR(os.stat(ruta).st_mode) else FSAccess.READ_FILE
            reglas.allow(ruta, rules=acceso if entera else FSAccess.READ_DIR)
        except (FileNotFoundError, PermissionError):
            continue
    reglas.allow(os.devnull, rules=FSAccess.READ_FILE)
    reglas.allow(raiz)
    return reglas


def _escritura(carpeta: Path) -> Any:
    from landlock import FSAccess, Ruleset

    reglas = Ruleset(FSAccess.all() & ~(FSAccess.READ_DIR | FSAccess.READ_FILE))
    reglas.allow(os.devnull, rules=reglas.restrict_rules & FSAccess.all_file())
    reglas.allow(carpeta, rules=reglas.restrict_rules & ~FSAccess.EXECUTE)
    return reglas


def _filtro() -> Any:
    """Una lista de lo permitido: lo que no está en ella falla con `PermissionError`."""
    import fcntl
    import termios

    import pyseccomp as sc

    if sc.get_api() < 2:
        raise OSError("el núcleo no tiene seccomp")
    filtro = sc.SyscallFilter(sc.ERRNO(errno.EPERM))

    def regla(accion: int, llamada: str, *condiciones: Any) -> None:
        if sc.resolve_syscall(sc.Arch.NATIVE, llamada) >= 0:  # no todas existen en cada CPU
            filtro.add_rule(accion, llamada, *condiciones)

    for llamada in _LLAMADAS.split():
        regla(sc.ALLOW, llamada)
    # Hilos sí, procesos no. Los argumentos de clone3 no se pueden mirar: glibc recurre a clone.
    regla(sc.ALLOW, "clone", sc.Arg(0, sc.MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    regla(sc.ERRNO(errno.ENOSYS), "clone3")
    # Consultar los límites sí; subirlos, que root podría, no.
    regla(sc.ALLOW, "prlimit64", sc.Arg(2, sc.EQ, 0))
    for orden in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        regla(sc.ALLOW, "fcntl", sc.Arg(1, sc.EQ, orden))
    for orden in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        regla(sc.ALLOW, "ioctl", sc.Arg(1, sc.EQ, orden))
    return filtro
