"""Has the layout engine misread a page."""

from liteparse import LayoutBlock

from quoth.conversion.pdf import engine


def regroup(monkeypatch, blocks_for):
    """Has the engine report other blocks: `blocks_for` takes its items, and gives each block's kind and indices."""
    lay_out = engine.lay_out

    def laid_out(*arguments):
        pages = lay_out(*arguments)
        for page in pages:
            page.blocks = [LayoutBlock(kind, text_item_indices=held) for kind, held in blocks_for(page.text_items)]
        return pages

    monkeypatch.setattr(engine, "lay_out", laid_out)
