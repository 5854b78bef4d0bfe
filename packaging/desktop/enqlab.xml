<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-enqlab">
    <comment>Enqueue Lab experiment</comment>
    <sub-class-of type="application/toml"/>
    <sub-class-of type="text/plain"/>
    <icon name="enqlab"/>
    <glob pattern="*.enqlab"/>
  </mime-type>
</mime-info>
