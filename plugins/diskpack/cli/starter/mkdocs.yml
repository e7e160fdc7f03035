site_name: {site_name}
# The address that the site is published at. It also plays without one.
site_url: !ENV [SITE_URL, null]

theme:
  name: material
  language: {language}
  font: false # so that no page asks another site for anything
  features:
    - navigation.instant # keeps the emulator loaded from one game to the next

plugins:
  - search:
      pipeline: [] # so that a title is found even if it is a common word
  - diskpack
