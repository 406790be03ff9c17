"""Small Office files, built in code."""

import io
import zipfile

OPENXML = "http://schemas.openxmlformats.org"
RELATIONS = f"{OPENXML}/officeDocument/2006/relationships"


class Office:
    @staticmethod
    def zip(parts):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        return buffer.getvalue()

    @staticmethod
    def _relations(*targets):
        listed = "".join(
            f'<Relationship Id="r{index}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
            for index, (kind, target) in enumerate(targets)
        )
        return f'<Relationships xmlns="{OPENXML}/package/2006/relationships">{listed}</Relationships>'

    @classmethod
    def _openxml(cls, main, kind, parts):
        media_type = f"application/vnd.openxmlformats-officedocument.{kind}.main+xml"
        types = f'<Override PartName="/{main}" ContentType="{media_type}"/>'
        return cls.zip(
            {
                "[Content_Types].xml": f'<Types xmlns="{OPENXML}/package/2006/content-types">{types}</Types>',
                "_rels/.rels": cls._relations(("officeDocument", main)),
                "docProps/core.xml": '<p xmlns:dc="http://purl.org/dc/elements/1.1/">'
                "<dc:title>Pumps &amp; seals</dc:title><dc:creator>Garden club</dc:creator></p>",
                **parts,
            }
        )

    @classmethod
    def docx(cls, body, prolog=""):
        names = f'xmlns:w="{OPENXML}/wordprocessingml/2006/main"'
        styles = (
            '<w:style w:type="paragraph" w:styleId="H1"><w:name w:val="heading 1"/></w:style>'
            '<w:style w:type="character" w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
        )
        numbering = (
            '<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="3"/><w:numFmt w:val="lowerRoman"/>'
            '<w:lvlText w:val="%1."/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        )
        note = '<w:footnote w:id="2"><w:p><w:r><w:t>In spring.</w:t></w:r></w:p></w:footnote>'
        others = {"styles": styles, "numbering": numbering, "footnotes": note if "footnote" in body else ""}
        parts = {f"word/{name}.xml": f"<w:{name} {names}>{xml}</w:{name}>" for name, xml in others.items()}
        parts["word/document.xml"] = f"{prolog}<w:document {names}><w:body>{body}</w:body></w:document>"
        parts["word/_rels/document.xml.rels"] = cls._relations(*((name, f"{name}.xml") for name in others))
        return cls._openxml("word/document.xml", "wordprocessingml.document", parts)

    @classmethod
    def xlsx(cls, **sheets):
        """A cell is text, a number, or a number and the id of its built-in format."""

        def cell(value, place):
            if isinstance(value, str):
                return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
            number, style = value if isinstance(value, tuple) else (value, 0)
            return f'<c r="{place}" s="{style}"><v>{number}</v></c>'

        names = f'xmlns="{OPENXML}/spreadsheetml/2006/main" xmlns:r="{RELATIONS}"'
        parts = {}
        for name, rows in sheets.items():
            cells = ("".join(cell(v, f"{chr(65 + x)}{y}") for x, v in enumerate(row)) for y, row in enumerate(rows, 1))
            data = "".join(f'<row r="{y}">{row}</row>' for y, row in enumerate(cells, 1))
            parts[f"xl/{name}.xml"] = f"<worksheet {names}><sheetData>{data}</sheetData></worksheet>"
        listed = "".join(f'<sheet name="{name}" sheetId="{i + 1}" r:id="r{i}"/>' for i, name in enumerate(sheets))
        formats = "".join(f'<xf numFmtId="{number}"/>' for number in range(15))
        targets = [*(("worksheet", f"{name}.xml") for name in sheets), ("styles", "styles.xml")]
        parts["xl/workbook.xml"] = f"<workbook {names}><sheets>{listed}</sheets></workbook>"
        parts["xl/styles.xml"] = f"<styleSheet {names}><cellXfs>{formats}</cellXfs></styleSheet>"
        parts["xl/_rels/workbook.xml.rels"] = cls._relations(*targets)
        return cls._openxml("xl/workbook.xml", "spreadsheetml.sheet", parts)

    @classmethod
    def pptx(cls, *slides):
        """A slide is its title and its text."""

        def shape(text, placeholder):
            body = f"<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody>"
            return f"<p:sp><p:nvSpPr><p:nvPr>{placeholder}</p:nvPr></p:nvSpPr>{body}</p:sp>"

        names = (
            f'xmlns:p="{OPENXML}/presentationml/2006/main" xmlns:a="{OPENXML}/drawingml/2006/main" '
            f'xmlns:r="{RELATIONS}"'
        )
        parts = {}
        for index, (title, text) in enumerate(slides):
            shapes = "<p:grpSpPr/>" + shape(title, '<p:ph type="title"/>') + shape(text, "")
            parts[f"ppt/slides/{index}.xml"] = f"<p:sld {names}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
        listed = "".join(f'<p:sldId id="{256 + i}" r:id="r{i}"/>' for i in range(len(slides)))
        relations = cls._relations(*(("slide", name.removeprefix("ppt/")) for name in parts))
        parts["ppt/presentation.xml"] = f"<p:presentation {names}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>"
        parts["ppt/_rels/presentation.xml.rels"] = relations
        return cls._openxml("ppt/presentation.xml", "presentationml.presentation", parts)

    @classmethod
    def open_document(cls, kind, body, styles="", manifest=""):
        names = " ".join(
            f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
            for name in ("office", "text", "style", "table")
        )
        content = (
            f"<office:document-content {names}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
        )
        parts = {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}
        return cls.zip({**parts, "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>"})

    @classmethod
    def epub(cls, chapter):
        return cls.zip(
            {
                "mimetype": "application/epub+zip",
                "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
                '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
                "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><metadata '
                'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Pumps</dc:title></metadata><manifest>'
                '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
                '<spine><itemref idref="a"/></spine></package>',
                "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{chapter}</body></html>',
            }
        )
