"""Scholarly papers: the record from PubMed or Crossref, and the open full text from Europe PMC."""
