"""Get documents that no corpus holds: Debian's PDF manuals, and Word files as they print."""

from __future__ import annotations

import gzip
import io
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path

# By package: a manual that has bookmarks, and its source. Manuals of one template share a source.
MANUALS = {
    "4ti2-doc": ("4ti2_manual.pdf", "4ti2"),
    "auto-multiple-choice-doc-pdf": ("auto-multiple-choice.ja.pdf", "dblatex"),
    "debian-policy": ("policy.pdf", "sphinx"),
    "developers-reference-de": ("developers-reference.pdf", "sphinx"),
    "euslisp-doc": ("jmanual.pdf", "euslisp"),
    "expeyes-doc-fr": ("fr-eyesj-progman.pdf", "expeyes"),
    "freefem-doc": ("freefem.pdf", "freefem"),
    "gle-graphics-manual": ("gle-manual.pdf", "gle"),
    "gm-assistant-doc": ("userguide_fr.pdf", "gm-assistant"),
    "gri-pdf-doc": ("gri.pdf", "texinfo"),
    "gutenprint-doc": ("gutenprint-users-manual.pdf", "gutenprint"),
    "hamradio-maintguide": ("DebianHamradio.pdf", "sphinx"),
    "lilypond-doc-pdf-pt": ("web.pt.pdf", "texinfo"),
    "live-manual-pdf": ("live-manual.portrait.pl.a4.pdf", "sisu"),
    "maint-guide-vi": ("maint-guide.vi.pdf", "dblatex"),
    "maint-guide-zh-cn": ("maint-guide.zh-cn.pdf", "dblatex"),
    "muttprint-manual": ("manual-sl.pdf", "muttprint"),
    "nauty-doc": ("nug28.pdf", "nauty"),
    "python-reportlab-doc": ("reportlab-userguide.pdf", "reportlab"),
    "r-doc-pdf": ("R-data.pdf", "texinfo"),
    "ruby-prawn-doc": ("manual.pdf", "prawn"),
    "srf-doc": ("SRF_v_1_3_2_June_19th_2008-0001.pdf", "srf"),
    "surf-alggeo-doc": ("surf-alggeo.pdf", "surf"),
    "ubuntu-packaging-guide-pdf-ru": ("ubuntu-packaging-guide.pdf", "sphinx"),
}


def debian_manuals(folder: Path) -> Iterator[Path]:
    """Download the packages with apt, without installing them, and yield each one's manual."""
    folder.mkdir(parents=True, exist_ok=True)
    for package, (name, _) in MANUALS.items():
        manual = folder / f"{package}.pdf"
        if not manual.exists():
            subprocess.run(["apt-get", "-qq", "download", package], cwd=folder, check=True)
            (archive,) = folder.glob(f"{package}_*.deb")
            manual.write_bytes(unpacked(archive, name))
            archive.unlink()
        yield manual


def unpacked(archive: Path, name: str) -> bytes:
    files = subprocess.check_output(["dpkg-deb", "--fsys-tarfile", archive])
    with tarfile.open(fileobj=io.BytesIO(files)) as tar:
        for member in tar:
            if Path(member.name).name in (name, f"{name}.gz") and member.isfile():
                data = tar.extractfile(member).read()  # type: ignore[union-attr]
                return gzip.decompress(data) if member.name.endswith(".gz") else data
    raise FileNotFoundError(f"{archive.name} has no {name}")


def printed(path: Path, folder: Path) -> Path:
    """Return a Word file as LibreOffice prints it. Its folder's files are printed with it."""
    if not folder.exists():
        profile = f"-env:UserInstallation={(folder / 'profile').absolute().as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder]
        subprocess.run([*command, *path.parent.glob("*.docx")], check=True, capture_output=True)
    return folder / f"{path.stem}.pdf"
