<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-combat-tracker-fight">
    <comment>Combat Tracker fight</comment>
    <icon name="combat-tracker"/>
    <glob pattern="*.fight"/>
    <magic priority="60"><match type="string" offset="68" value="CmbT"/></magic>
  </mime-type>
</mime-info>
