site_name: My Iskra-226 disks
# The address that the site is published at. It also plays without one.
site_url: !ENV [SITE_URL, null]

theme:
  name: material
  font: false # so that no page asks another site for anything
  features:
    - navigation.instant # keeps the emulator loaded from one game to the next

plugins:
  - search:
      pipeline: [] # so that a title is found even if it is a common word
  - diskpack
