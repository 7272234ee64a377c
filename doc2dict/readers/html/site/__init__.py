"""Tell a web page's content from the site around it.

`parts` measures the page's tree, with what `names` knows of its classes and phrases. `page` finds
its landmarks and cuts its lines into stretches, `features` describes each stretch, and `choosing`
weighs them and sets the site's aside.
"""

from doc2dict.readers.html.site.choosing import set_site_aside

__all__ = ["set_site_aside"]
