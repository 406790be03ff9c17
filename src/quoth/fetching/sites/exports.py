"""Routes that are only another URL, at which the site gives the same thing as a file."""

import re
from dataclasses import replace
from email.message import Message
from urllib.parse import quote, unquote

from quoth.document import Document, one_line
from quoth.errors import LoginRequired
from quoth.fetching.sites.api import FILE_SECONDS, SiteApi
from quoth.net.messages import Response

# Google Docs ends its Markdown with every picture in base64.
_PICTURE_DATA = re.compile(rb"(?m)^\[image\d+\]: <data:[^>\n]*>\s*")


async def fetch(api: SiteApi, address: str) -> Document:
    response = await api.get(address, {"Accept": "*/*"}, FILE_SECONDS)
    if "html" in (response.content_type or ""):  # how a file that is not public is answered
        raise LoginRequired(f"{api.url.host} sent a web page in place of the file", "Use a public source.")
    name = _file_name(response)
    if address.endswith("format=md"):
        response = replace(
            response,
            body=_PICTURE_DATA.sub(b"", response.body),
            headers={**response.headers, "content-type": "text/markdown"},
        )
    document = await api.context.convert(response, f"https://{api.url.host}/{quote(name)}" if name else address)
    title = document.title or one_line(name or unquote(api.url.path.strip("/")))
    return replace(document, url=api.url.href, title=title)


def _file_name(response: Response) -> str:
    message = Message()
    message["content-disposition"] = response.headers.get("content-disposition", "")
    return message.get_filename("")
