<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-woundsheet">
    <comment>Woundsheet character</comment>
    <sub-class-of type="application/json"/>
    <icon name="woundsheet"/>
    <glob pattern="*.woundsheet"/>
  </mime-type>
  <mime-type type="application/x-woundsheet-chronicle">
    <comment>Woundsheet chronicle</comment>
    <sub-class-of type="application/json"/>
    <icon name="woundsheet"/>
    <glob pattern="*.chronicle"/>
  </mime-type>
</mime-info>
