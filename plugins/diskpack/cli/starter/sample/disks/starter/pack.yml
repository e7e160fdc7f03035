title: The starter disk
# Shown on every page, and saved on the disk as the program README.
# Keep it true as you add programs of your own.
provenance:
  kind: new
  by: a model, as diskpack's sample
  year: 2026
programs:
  - name: MATCHES
    source: matches.bas
