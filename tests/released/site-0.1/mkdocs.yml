site_name: The club
theme:
  name: material
  font: false
plugins:
  - diskpack:
      disks_dir: shelf
