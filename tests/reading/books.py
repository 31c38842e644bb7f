"""Small files, made on the spot."""

import datetime as dt
import io
import zipfile

import openpyxl

from sessions_log.reading import Options, read


def reading(text, **options):
    return read(text.encode() if isinstance(text, str) else text, Options(**options))


def nets(text, **options):
    found = reading(text, **options)
    assert found.question is None
    assert found.problems == []
    return [session.net for session in found.sessions]


def problems(found):
    return [(problem.row, problem.column, problem.skipped) for problem in found.problems]


def workbook(**sheets):
    """Formulas in it have no cached values, as openpyxl computes nothing."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def day(number):
    return dt.date(2026, 3, number)


def template(more=(), summary=()):
    """Starts at 1,500; nets of +210, -12.25 and -95; 400 in and 150 out."""
    header = "Data|Ao vivo / Online|Local|Jogo|Limite|Big blind|Horas|Investido|Cash-out|Despesas"
    header += "|Resultado líquido|Líquido (big blinds)|Por hora|Depósito / saque|Banca"
    typed = [
        [day(2), "Ao vivo", "Clube", "Cash NLH", "2/5", 5, 4, 500, 740, 30, None],
        [day(4), "Online", "Site", "Cash NLH", "NL50", 0.5, 1.5, 50, 37.75, None, None],
        [day(6), *[None] * 9, 400],
        [day(9), "Ao vivo", "Clube", "Torneio", "80", None, 2.5, 80, 0, 15, -150],
        *more,
        *[[None] * 11] * 20,
    ]
    rows = [
        [
            *cells[:10],
            f'=IF(OR(H{n}="",I{n}=""),"",I{n}-H{n}-J{n})',
            f'=IF(OR(K{n}="",F{n}=""),"",K{n}/F{n})',
            f'=IF(OR(K{n}="",G{n}=""),"",K{n}/G{n})',
            cells[10],
            f'=IF(A{n}="","",Resumo!$B$3+SUM(K$2:K{n})+SUM(N$2:N{n}))',
        ]
        for n, cells in enumerate(typed, 2)
    ]
    resumo = [["Resumo"], [], ["Banca inicial", 1500], [], *summary]
    return workbook(**{"Sessões": [header.split("|"), *rows], "Resumo": resumo})
