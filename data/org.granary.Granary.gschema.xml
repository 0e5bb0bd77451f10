<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="granary">
  <schema id="org.granary.Granary" path="/org/granary/Granary/">
    <key name="window-size" type="(ii)">
      <default>(1280, 840)</default>
      <summary>The width and height of a new window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether a new window is maximised</summary>
    </key>
    <key name="notify-after" type="u">
      <default>5</default>
      <summary>The seconds that a run must last for its end to be announced</summary>
    </key>
  </schema>
</schemalist>
