"""Build small PowerPoint files for tests."""

from packages import NAMESPACES, link

SPACES = (
    f'{NAMESPACES} xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:c="http://schemas.openxmlformats.org/drawingml/2006/chart" '
    'xmlns:dgm="http://schemas.openxmlformats.org/drawingml/2006/diagram"'
)


def para(text, properties="", look=""):
    return f"<a:p>{properties}<a:r><a:rPr {look}/><a:t>{text}</a:t></a:r></a:p>"


def place(box):
    left, top, width, height = box
    return f'<a:xfrm><a:off x="{left}" y="{top}"/><a:ext cx="{width}" cy="{height}"/></a:xfrm>'


def shape(text, box=None, holder="", about=""):
    """`text` is plain or XML, and `holder` has the attributes of a placeholder."""
    text = text if text.startswith("<") else para(text)
    own = f"<p:cNvPr {about}/><p:nvPr>{holder and f'<p:ph {holder}/>'}</p:nvPr>"
    look = f"<p:spPr>{place(box) if box else ''}</p:spPr>"
    return f"<p:sp><p:nvSpPr>{own}</p:nvSpPr>{look}<p:txBody>{text}</p:txBody></p:sp>"


def title(text):
    return shape(text, holder='type="title"')


def frame(content):
    graphic = f"<a:graphic><a:graphicData>{content}</a:graphicData></a:graphic>"
    return f"<p:graphicFrame><p:nvGraphicFramePr/>{graphic}</p:graphicFrame>"


def slide(shapes, attributes="", more=""):
    tree = f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld>"
    return f"<p:sld {SPACES} {attributes}>{tree}{more}</p:sld>"


def cached(tag, values, format=None):
    points = "".join(
        f'<c:pt idx="{at}"><c:v>{own}</c:v></c:pt>' for at, own in enumerate(values) if own != ""
    )
    kind = "str" if format is None else "num"
    cache = f"<c:{kind}Cache><c:formatCode>{format or ''}</c:formatCode>{points}</c:{kind}Cache>"
    return f"<c:{tag}><c:{kind}Ref>{cache}</c:{kind}Ref></c:{tag}>"


def chart(*series, title="Crops"):
    plot = "".join(f"<c:ser>{own}</c:ser>" for own in series)
    head = f"<c:title><c:tx><c:rich>{para(title)}</c:rich></c:tx></c:title>"
    body = f"<c:chart>{head}<c:plotArea><c:barChart>{plot}</c:barChart></c:plotArea></c:chart>"
    return f"<c:chartSpace {SPACES}>{body}</c:chartSpace>"


def related(links):
    return f"<Relationships>{links}</Relationships>"


def deck_parts(*slides, **parts):
    """Each further part, such as `chart`, is linked from every slide, with its name as its id."""
    bullets = '<p:bodyStyle><a:lvl1pPr><a:buChar char="o"/></a:lvl1pPr></p:bodyStyle>'
    parts["slideMaster"] = slide("", more=f"<p:txStyles>{bullets}</p:txStyles>")
    parts.setdefault("slideLayout", slide(""))
    links = "".join(link(kind, kind, f"{kind}.xml") for kind in parts)
    parts |= {
        f"s{at}": own if own.startswith("<p:sld") else slide(own) for at, own in enumerate(slides)
    }
    ids = [f"s{at}" for at in range(len(slides))]
    listed = "".join(f'<p:sldId r:id="{id}"/>' for id in ids)
    size = '<p:sldSz cx="1000" cy="600"/>'
    deck = f"<p:presentation {SPACES}><p:sldIdLst>{listed}</p:sldIdLst>{size}</p:presentation>"
    return {
        "_rels/.rels": related(link("main", "officeDocument", "ppt/deck.xml")),
        "ppt/deck.xml": deck,
        "ppt/_rels/deck.xml.rels": related("".join(link(id, "slide", f"{id}.xml") for id in ids)),
        **{f"ppt/_rels/{id}.xml.rels": related(links) for id in [*ids, "slideLayout"]},
        **{f"ppt/{name}.xml": xml for name, xml in parts.items()},
    }


def talk_parts():
    """Return a deck that has a little of everything."""
    steps = para("Sow", '<a:pPr lvl="1"><a:buAutoNum type="alphaLcParenR" startAt="2"/></a:pPr>')
    cell = '<a:tc rowSpan="1"><a:txBody>{}</a:txBody></a:tc>'.format(para("4", look='sz="900"'))
    shapes = title("Crops") + shape(para("Oats") + steps, (0, 100, 400, 300), 'idx="1"')
    shapes += f"<p:grpSp><p:nvGrpSpPr/>{shape('Rye', (500, 100, 400, 300))}</p:grpSp>"
    shapes += frame(f"<a:tbl><a:tr>{cell * 2}</a:tr></a:tbl>") + frame('<c:chart r:id="chart"/>')
    series = cached("cat", [45000, 45001], "d-mmm") + cached("val", [0.5, 2], "0%")
    return deck_parts(shapes, chart=chart(series), notesSlide=slide(shape("Hi", holder='idx="1"')))
