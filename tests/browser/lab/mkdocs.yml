# A site of small programs, each of which exercises one side of the player.
site_name: Lab
site_url: !ENV SITE_URL
use_directory_urls: !ENV [DIRECTORY_URLS, true]
theme:
  name: !ENV [THEME, material]
  font: false
  highlightjs: false
  features: [navigation.instant, navigation.footer]
plugins: [search, diskpack]
