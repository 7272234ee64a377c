"""Invent annual reports that vary in language, currency, scale, year end and layout."""

import random
from calendar import monthrange
from datetime import date
from typing import NamedTuple

from statements import table

# The rows of the three statements, in the order of each language's labels. "#" marks a heading.
ROWS = """
    #income revenue cost_of_revenue gross_profit selling operating_income interest pretax_income
    income_tax profit #attributable net_income minority_profit eps_basic eps_diluted
    #balance plant #current inventories cash current_assets total_assets
    owners_equity minority_equity equity loans #owed payables tax_owed current_liabilities
    total_liabilities both_sides
    #cash_flow #operating profit_again depreciation operating_cash_flow
    #investing capital_expenditure disposals investing_cash_flow
    #financing borrowed dividends_paid financing_cash_flow change opening closing
""".split()  # noqa: SIM905
COSTS = ("cost_of_revenue", "selling", "interest", "income_tax")
UNLABELLED = ("current_assets", "current_liabilities")  # totals that may have no label


class Language(NamedTuple):
    labels: str
    marks: str  # for thousands, and for decimals
    day: str
    year: str  # the caption of a statement of flows
    units: list[tuple[str, str, int]]  # the words, the currency and the power of ten


LANGUAGES = {
    "en": Language(
        """Consolidated statement of profit or loss; Revenue; Cost of sales; Gross profit;
        Distribution costs; Operating profit/(loss); Finance costs; Profit before income tax;
        Income tax expense; Profit for the year; Attributable to:; Owners of the Company;
        Non-controlling interests; Basic earnings per share; Diluted earnings per share;
        Consolidated statement of financial position; Property, plant and equipment; Current assets;
        Inventories; Cash and cash equivalents; Total current assets; Total assets;
        Equity attributable to owners of the Company; Non-controlling interests; Total equity;
        Borrowings; Current liabilities; Trade payables; Tax payable; Total current liabilities;
        Total liabilities; Total equity and liabilities; Consolidated statement of cash flows;
        Cash flows from operating activities; Profit for the year; Depreciation;
        Net cash from operating activities; Cash flows from investing activities;
        Purchase of property, plant and equipment; Proceeds from sale of equipment;
        Net cash used in investing activities; Cash flows from financing activities; New loans;
        Dividends paid; Net cash used in financing activities; Net increase in cash;
        Cash at beginning of year; Cash at end of year""",
        ",.",
        "{0.day} {0:%B %Y}",
        "for the year ended {day}",
        [
            ("£’m", "GBP", 6),
            ("(₹ in lakhs)", "INR", 5),
            ("RM'000", "MYR", 3),
            ("(in thousands of Canadian dollars)", "CAD", 3),
            ("NOK million", "NOK", 6),
            ("(Expressed in Saudi Riyals)", "SAR", 0),
        ],
    ),
    "de": Language(
        """Konzern-Gewinn- und Verlustrechnung; Umsatzerlöse; Umsatzkosten;
        Bruttoergebnis vom Umsatz; Vertriebskosten; Betriebsergebnis (EBIT); Finanzergebnis;
        Ergebnis vor Ertragsteuern; Steuern vom Einkommen und vom Ertrag; Konzernjahresüberschuss;
        Davon entfallen auf:; Aktionäre der Nordlicht AG; Nicht beherrschende Anteile;
        Unverwässertes Ergebnis je Aktie in €; Verwässertes Ergebnis je Aktie in €; Konzernbilanz;
        Sachanlagen; Kurzfristige Vermögenswerte; Vorräte;
        Zahlungsmittel und Zahlungsmitteläquivalente; Summe kurzfristige Vermögenswerte;
        Summe Aktiva; Eigenkapital der Aktionäre der Nordlicht AG; Nicht beherrschende Anteile;
        Eigenkapital; Anleihen; Kurzfristige Schulden;
        Verbindlichkeiten aus Lieferungen und Leistungen; Ertragsteuerschulden;
        Summe kurzfristige Schulden; Summe Schulden; Summe Passiva; Konzern-Kapitalflussrechnung;
        Betriebliche Tätigkeit; Konzernjahresüberschuss; Abschreibungen;
        Cashflow aus laufender Geschäftstätigkeit; Investitionstätigkeit;
        Auszahlungen für Investitionen in Sachanlagen; Einzahlungen aus Abgängen von Sachanlagen;
        Mittelabfluss aus der Investitionstätigkeit; Finanzierungstätigkeit; Aufnahme von Krediten;
        Gezahlte Dividenden; Cashflow aus Finanzierungstätigkeit;
        Zahlungswirksame Veränderung des Finanzmittelfonds; Finanzmittelfonds am Anfang der Periode;
        Finanzmittelfonds am Ende der Periode""",
        ".,",
        "{0:%d.%m.%Y}",
        "für die Zeit vom {start} bis {day}",
        [("in Mio. €", "EUR", 6), ("TEUR", "EUR", 3), ("in Tsd. €", "EUR", 3)],
    ),
    "fr": Language(
        """Compte de résultat consolidé; Chiffre d’affaires; Coût des ventes; Marge brute;
        Frais commerciaux; Résultat opérationnel; Coût de l’endettement; Résultat avant impôt;
        Charge d’impôt; Résultat net de l’ensemble consolidé; Dont :; Résultat net - part du Groupe;
        Participations ne donnant pas le contrôle; Résultat de base par action (en euros);
        Résultat dilué par action (en euros); Bilan consolidé; Immobilisations corporelles;
        Actifs courants; Stocks; Trésorerie et équivalents de trésorerie; Total des actifs courants;
        Total de l’actif; Capitaux propres - part du Groupe; Intérêts minoritaires;
        Total des capitaux propres; Emprunts; Passifs courants; Fournisseurs; Dettes d’impôt;
        Total des passifs courants; Total des dettes; Total du passif;
        Tableau des flux de trésorerie consolidés; Activités opérationnelles; Résultat net;
        Amortissements; Flux net de trésorerie généré par l’activité; Activités d’investissement;
        Acquisitions d’immobilisations corporelles; Cessions d’immobilisations;
        Flux net de trésorerie lié aux opérations d’investissement; Activités de financement;
        Nouveaux emprunts; Dividendes versés aux actionnaires;
        Flux net de trésorerie lié aux opérations de financement; Variation de la trésorerie;
        Trésorerie à l’ouverture; Trésorerie à la clôture""",
        " ,",
        "{0:%d/%m/%Y}",
        "Exercice clos le {day}",
        [("(en millions d’euros)", "EUR", 6), ("En K€", "EUR", 3)],
    ),
    "es": Language(
        """Estado de resultados consolidado; Ingresos de actividades ordinarias; Costo de ventas;
        Ganancia bruta; Gastos de distribución; Resultado de explotación; Costos financieros;
        Ganancia (pérdida) antes de impuestos; Gasto por impuestos a las ganancias;
        Resultado del ejercicio; Atribuible a:; Propietarios de la controladora;
        Participaciones no controladoras; Ganancia por acción básica; Ganancia por acción diluida;
        Estado de situación financiera consolidado; Propiedades, planta y equipo;
        Activos corrientes; Existencias; Efectivo y equivalentes al efectivo;
        Total activos corrientes; Total de activos; Patrimonio atribuido a la sociedad dominante;
        Intereses minoritarios; Patrimonio neto; Préstamos; Pasivos corrientes; Proveedores;
        Impuestos por pagar; Total pasivos corrientes; Total pasivos;
        Total patrimonio neto y pasivo; Estado de flujos de efectivo consolidado;
        Actividades de operación; Resultado del ejercicio; Amortización;
        Flujos de efectivo netos procedentes de actividades de operación; Actividades de inversión;
        Compras de propiedades, planta y equipo; Cobros por desinversiones;
        Flujos de efectivo de las actividades de inversión; Actividades de financiación;
        Préstamos obtenidos; Dividendos pagados;
        Flujos de efectivo de las actividades de financiación; Aumento neto del efectivo;
        Efectivo al comienzo del ejercicio; Efectivo al final del ejercicio""",
        ".,",
        "{0:%d.%m.%Y}",
        "correspondiente al ejercicio anual terminado el {day}",
        [("(Miles de euros)", "EUR", 3), ("(En millones de pesos colombianos)", "COP", 6)],
    ),
    "pt": Language(
        """Demonstrações dos resultados; Receita operacional líquida; Custo dos produtos vendidos;
        Lucro bruto; Despesas com vendas; Lucro operacional; Despesas financeiras;
        Lucro antes do imposto de renda e da contribuição social;
        Imposto de renda e contribuição social; Lucro líquido do exercício; Atribuível a:;
        Acionistas da Companhia; Participação dos não controladores; Lucro básico por ação - R$;
        Lucro diluído por ação - R$; Balanços patrimoniais; Imobilizado; Ativo circulante; Estoques;
        Caixa e equivalentes de caixa; Total do ativo circulante; Total do ativo;
        Patrimônio líquido atribuível aos controladores; Participação de não controladores;
        Total do patrimônio líquido; Empréstimos; Passivo circulante; Fornecedores;
        Impostos a recolher; Total do passivo circulante; Total do passivo;
        Total do passivo e do patrimônio líquido; Demonstrações dos fluxos de caixa;
        Atividades operacionais; Lucro líquido do exercício; Depreciação;
        Caixa líquido gerado pelas atividades operacionais; Atividades de investimento;
        Aquisição de imobilizado; Recebimento pela venda de ativos;
        Caixa líquido aplicado nas atividades de investimento; Atividades de financiamento;
        Captações; Dividendos pagos; Caixa líquido aplicado nas atividades de financiamento;
        Aumento de caixa e equivalentes de caixa; No início do exercício; No fim do exercício""",
        ".,",
        "{0:%d/%m/%Y}",
        "Exercícios findos em {day}",
        [("(Em milhares de reais)", "BRL", 3), ("(R$ milhões)", "BRL", 6)],
    ),
    "it": Language(
        """Conto economico consolidato; Ricavi delle vendite e delle prestazioni; Costo del venduto;
        Utile lordo; Costi di vendita; Risultato operativo; Oneri finanziari;
        Risultato prima delle imposte; Imposte sul reddito; Utile (perdita) dell’esercizio;
        Attribuibile a:; Azionisti della Capogruppo; Interessenze di terzi; Utile base per azione;
        Utile diluito per azione; Situazione patrimoniale-finanziaria consolidata;
        Immobili, impianti e macchinari; Attività correnti; Rimanenze;
        Disponibilità liquide e mezzi equivalenti; Totale attività correnti; Totale attività;
        Patrimonio netto di Gruppo; Patrimonio netto di terzi; Totale patrimonio netto;
        Finanziamenti; Passività correnti; Debiti commerciali; Debiti tributari;
        Totale passività correnti; Totale passività; Totale passività e patrimonio netto;
        Rendiconto finanziario consolidato; Attività operativa; Utile dell’esercizio; Ammortamenti;
        Flusso di cassa generato dall’attività operativa; Attività di investimento;
        Investimenti in attività materiali; Disinvestimenti;
        Flusso di cassa assorbito dall’attività di investimento; Attività di finanziamento;
        Nuovi prestiti; Dividendi pagati; Flusso di cassa da attività di finanziamento;
        Incremento delle disponibilità liquide; Disponibilità liquide iniziali;
        Disponibilità liquide finali""",
        ".,",
        "{0:%d.%m.%Y}",
        "Esercizio chiuso al {day}",
        [("(in migliaia di Euro)", "EUR", 3), ("(milioni di euro)", "EUR", 6)],
    ),
    "sv": Language(
        """Koncernens resultaträkning; Nettoomsättning; Kostnad för sålda varor; Bruttoresultat;
        Försäljningskostnader; Rörelseresultat; Finansnetto; Resultat före skatt; Inkomstskatt;
        Årets resultat; Hänförligt till:; Moderbolagets aktieägare;
        Innehav utan bestämmande inflytande; Resultat per aktie före utspädning, kr;
        Resultat per aktie efter utspädning, kr; Koncernens balansräkning; Maskiner;
        Omsättningstillgångar; Varulager; Likvida medel; Summa omsättningstillgångar;
        Summa tillgångar; Eget kapital hänförligt till moderbolagets aktieägare;
        Innehav utan bestämmande inflytande; Summa eget kapital; Lån; Kortfristiga skulder;
        Leverantörsskulder; Skatteskulder; Summa kortfristiga skulder; Summa skulder;
        Summa eget kapital och skulder; Koncernens kassaflödesanalys; Den löpande verksamheten;
        Årets resultat; Avskrivningar; Kassaflöde från den löpande verksamheten;
        Investeringsverksamheten; Förvärv av materiella anläggningstillgångar; Avyttringar;
        Kassaflöde från investeringsverksamheten; Finansieringsverksamheten; Upptagna lån;
        Utbetald utdelning; Kassaflöde från finansieringsverksamheten; Årets kassaflöde;
        Likvida medel vid årets början; Likvida medel vid årets slut""",
        " ,",
        "{0:%Y-%m-%d}",
        "{start} – {day}",
        [("Mkr", "SEK", 6), ("Belopp i TSEK", "SEK", 3)],
    ),
    "ja": Language(
        """①【連結損益計算書】; 売上高; 売上原価; 売上総利益; 販売費及び一般管理費; 営業利益;
        支払利息; 税金等調整前当期純利益; 法人税等合計; 当期純利益; 当期利益の帰属;
        親会社株主に帰属する当期純利益; 非支配株主に帰属する当期純利益; 基本的１株当たり当期利益;
        希薄化後１株当たり当期利益; ②【連結貸借対照表】; 有形固定資産; 流動資産; 棚卸資産;
        現金及び預金; 流動資産合計; 資産合計; 株主資本合計; 非支配株主持分; 純資産合計; 長期借入金;
        流動負債; 買掛金; 未払法人税等; 流動負債合計; 負債合計; 負債純資産合計;
        ③【連結キャッシュ・フロー計算書】; 営業活動によるキャッシュ・フロー; 当期純利益; 減価償却費;
        営業活動によるキャッシュ・フロー; 投資活動によるキャッシュ・フロー;
        有形固定資産の取得による支出; 有形固定資産の売却による収入;
        投資活動によるキャッシュ・フロー; 財務活動によるキャッシュ・フロー; 長期借入れによる収入;
        配当金の支払額; 財務活動によるキャッシュ・フロー; 現金及び現金同等物の増減額（△は減少）;
        現金及び現金同等物の期首残高; 現金及び現金同等物の期末残高""",
        ",.",
        "{0.year}年{0.month}月{0.day}日",
        "(自 {start} 至 {day})",
        [("（単位：百万円）", "JPY", 6), ("(単位：千円)", "JPY", 3)],
    ),
    "zh": Language(
        """合并利润表; 一、营业收入; 减：营业成本; 毛利; 销售费用; 二、营业利润（亏损以“－”号填列）;
        财务费用; 三、利润总额; 减：所得税费用; 四、净利润; （一）按所有权归属分类;
        1.归属于母公司股东的净利润; 2.少数股东损益; （一）基本每股收益; （二）稀释每股收益;
        合并资产负债表; 固定资产; 流动资产：; 存货; 货币资金; 流动资产合计; 资产总计;
        归属于母公司所有者权益合计; 少数股东权益; 所有者权益合计; 长期借款; 流动负债：; 应付账款;
        应交税费; 流动负债合计; 负债合计; 负债和所有者权益总计; 合并现金流量表;
        一、经营活动产生的现金流量：; 净利润; 折旧; 经营活动产生的现金流量净额;
        二、投资活动产生的现金流量：; 购建固定资产、无形资产和其他长期资产支付的现金;
        处置固定资产收回的现金净额; 投资活动产生的现金流量净额; 三、筹资活动产生的现金流量：;
        取得借款收到的现金; 分配股利支付的现金; 筹资活动产生的现金流量净额;
        五、现金及现金等价物净增加额; 加：期初现金及现金等价物余额; 六、期末现金及现金等价物余额""",
        ",.",
        "{0.year}年{0.month}月{0.day}日",
        "截至{day}止年度",
        [("单位：万元", "CNY", 4), ("人民币千元", "CNY", 3), ("单位：元 币种：人民币", "CNY", 0)],
    ),
    "ko": Language(
        """연결 손익계산서; 수익(매출액); 매출원가; 매출총이익; 판매비와관리비; 영업이익(손실);
        금융비용; 법인세비용차감전순이익; 법인세비용; 당기순이익; 당기순이익의 귀속;
        지배기업의 소유주에게 귀속되는 당기순이익; 비지배지분; 기본주당이익 (단위 : 원);
        희석주당이익 (단위 : 원); 연결 재무상태표; 유형자산; 유동자산; 재고자산; 현금및현금성자산;
        유동자산 합계; 자산총계; 지배기업 소유주지분; 비지배지분; 자본총계; 장기차입금; 유동부채;
        매입채무; 당기법인세부채; 유동부채 합계; 부채총계; 자본과부채총계; 연결 현금흐름표;
        영업활동; 당기순이익; 감가상각비; 영업활동현금흐름; 투자활동; 유형자산의 취득;
        유형자산의 처분; 투자활동현금흐름; 재무활동; 차입금의 증가; 배당금의 지급; 재무활동현금흐름;
        현금및현금성자산의순증가(감소); 기초현금및현금성자산; 기말현금및현금성자산""",
        ",.",
        "{0:%Y.%m.%d}",
        "{start} 부터 {day} 까지",
        [("(단위 : 백만원)", "KRW", 6), ("(단위 : 원)", "KRW", 0)],
    ),
}


def figures(draw):
    """One year's accounts, which add up."""
    size = 10 ** draw.randint(3, 5)
    f = {name: draw.randint(size // 10, size) for name in ROWS}
    f["revenue"] += size * draw.choice([1, 4, 4])  # the smaller makes a loss, now and then
    f["income_tax"] //= 5
    f["minority_profit"] //= 20
    f["gross_profit"] = f["revenue"] - f["cost_of_revenue"]
    f["operating_income"] = f["gross_profit"] - f["selling"]
    f["pretax_income"] = f["operating_income"] - f["interest"]
    f["profit"] = f["profit_again"] = f["pretax_income"] - f["income_tax"]
    f["net_income"] = f["profit"] - f["minority_profit"]
    f["eps_basic"] = round(f["net_income"] / size * 7, 2)
    f["eps_diluted"] = round(f["eps_basic"] * 0.97, 2)
    f["capital_expenditure"] *= -1
    f["dividends_paid"] *= -1
    f["operating_cash_flow"] = f["profit"] + f["depreciation"]
    f["investing_cash_flow"] = f["capital_expenditure"] + f["disposals"]
    f["financing_cash_flow"] = f["borrowed"] + f["dividends_paid"]
    f["change"] = sum(f[name] for name in ROWS if name.endswith("ing_cash_flow"))
    f["closing"], f["opening"] = f["cash"], f["cash"] - f["change"]
    f["plant"] += 6 * size
    f["current_assets"] = f["inventories"] + f["cash"]
    f["total_assets"] = f["both_sides"] = f["plant"] + f["current_assets"]
    f["current_liabilities"] = f["payables"] + f["tax_owed"]
    f["total_liabilities"] = f["loans"] + f["current_liabilities"]
    f["equity"] = f["total_assets"] - f["total_liabilities"]
    f["owners_equity"] = f["equity"] - f["minority_equity"]
    return f


def report(seed, language):
    """Return a report's HTML, and the value and unit of each line, end and length."""
    draw, words = random.Random(seed), LANGUAGES[language]
    labels = dict(zip(ROWS, map(str.strip, words.labels.split(";")), strict=True))
    units, currency, power = draw.choice(words.units)
    month, year = draw.choice([12, 12, 3, 6, 9]), draw.randint(2015, 2030)
    ends = [date(one, month, monthrange(one, month)[1]) for one in (year, year - 1)]
    ends = ends[:: draw.choice([1, 1, -1])]
    years = [figures(draw) for _ in ends]
    minus = "△{}" if language == "ja" else draw.choice(["({})", "-{}", "– {}"])
    cost_sign, has_notes = draw.choice([1, -1]), draw.random() < 0.5
    in_corner, is_terse, has_days = (draw.random() < 0.5 for _ in range(3))

    def printed(name, number):
        number *= cost_sign if name in COSTS else 1
        text = f"{abs(number):,.2f}" if name.startswith("eps") else f"{abs(number):,}"
        text = text.translate(str.maketrans(",.", words.marks))
        return minus.format(text) if number < 0 else text

    def caption(end):
        start = date(end.year - (month < 12), month % 12 + 1, 1)
        return words.year.format(start=words.day.format(start), day=words.day.format(end))

    parts, truth, months = [], {}, 12
    for name, label in labels.items():
        if name in ("#income", "#balance", "#cash_flow"):
            months = 0 if name == "#balance" else 12
            when = caption(max(ends)) if months else words.day.format(max(ends))
            days = [caption(end) if months else words.day.format(end) for end in ends]
            header = days if has_days else [str(end.year) for end in ends]
            above = [] if has_days else [when]
            above += [] if in_corner else [units]
            rows = [[units * in_corner, *["Note"] * has_notes, *header]]
            parts.append((f"<h2>{label}</h2>" + "".join(f"<p>{one}</p>" for one in above), rows))
        elif name.startswith("#"):
            rows.append([label, *[""] * (has_notes + 2)])
        else:
            note = [draw.choice(["", "", str(draw.randint(1, 30))])] * has_notes
            label = "" if is_terse and name in UNLABELLED else label
            rows.append([label, *note, *[printed(name, one[name]) for one in years]])
            for end, one in zip(ends, years, strict=True):
                each = name.startswith("eps")
                value = one[name] if each else one[name] * 10**power
                truth[name, end, months] = (value, currency + "/share" * each)
    draw.shuffle(parts)
    page_break = '<hr style="page-break-after:always">'
    body = [top + table("\n".join(map("|".join, rows))) for top, rows in parts]
    return f'<meta charset="utf-8">{page_break.join(body)}'.encode(), truth
