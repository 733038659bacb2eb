import io
from datetime import datetime
from zipfile import ZipFile

from xlsxwriter import Workbook

from solar.export.xlsxwriter_internals import UnzippedWorkbook


def fill(book):
    book.set_properties({"created": datetime(2030, 1, 1)})
    sheet, chart = book.add_worksheet(), book.add_chart({"type": "scatter"})
    sheet.write_column(0, 0, [0, -1.5, 1 / 3, 5.972e24, 1e-300])
    sheet.write_row(0, 1, [7, "Zoë & <Łódź>", "=A2*2"], book.add_format({"num_format": "0.0E+00"}))
    chart.add_series({"categories": "=Sheet1!A1:A5", "values": "=Sheet1!A1:A5"})
    sheet.insert_chart(6, 0, chart)
    book.close()


def test_the_parts_are_just_those_that_xlsxwriter_would_have_zipped():
    fill(ours := UnzippedWorkbook({}))
    fill(Workbook(file := io.BytesIO(), {"in_memory": True}))
    with ZipFile(file) as usual:
        assert list(ours.parts.items()) == [(name, usual.read(name)) for name in usual.namelist()]
