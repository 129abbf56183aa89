"""Names for the people and firms that a story brings in. No seed has any of these last names or firms."""

_FIRST = """
Adela Bertram Cecily Dorian Eunice Fergus Greta Horace Isolde Jerome Katya Leopold Maeve Nigel Odette Pascal
Rosalind Stefan Thea Umberto Verity Wallace Yvette Zachary
"""
_LAST = """
Aldous Ambrose Ballantyne Beckwith Bramwell Carraway Chadwick Colquhoun Crenshaw Darnell Delacroix Dimmock
Eldridge Emberly Falkner Featherby Galbraith Gosling Grimaldi Hallworth Hennessy Huxtable Illingworth Inchbald
Jessop Jolliffe Kenworthy Kilbride Lathrop Leverett Lovelace Mallory Mayhew Middleton Naismith Norcross Ogilvie
Ormsby Paxton Penrose Pickering Quarles Ravenscroft Renshaw Rowntree Selwyn Shackleton Somerville Stockdale
Tattersall Thorne Trelawney Upshaw Vandermeer Verrill Wakefield Wetherby Wycliffe Yelland Youngblood Zeller
Ashdown Bellingham Cresswell Dunstan Farrow Goodrich Hawtrey Lansbury Marchbanks
"""
_BEGINNINGS = "Alder Brack Cran Dray Fern Gold Hazel Kirk Lang Marl Nor Rush Sal Tarn Wex Wil"

FIRST_NAMES, LAST_NAMES = _FIRST.split(), _LAST.split()
STEMS = [start + end for start in _BEGINNINGS.split() for end in ("ton", "by", "ley", "stead", "haven")]
