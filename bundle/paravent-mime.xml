<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-paravent">
    <comment>Paravent campaign</comment>
    <comment xml:lang="fr">Campagne Paravent</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="paravent"/>
    <glob pattern="*.paravent"/>
  </mime-type>
</mime-info>
