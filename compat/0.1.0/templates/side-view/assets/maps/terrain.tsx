<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="terrain.png" width="128" height="48"/>
 <tile id="1">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="collision" value="platform"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="collision" value="ladder|platform"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="collision" value="ladder"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
  <animation>
   <frame tileid="13" duration="500"/>
   <frame tileid="14" duration="500"/>
  </animation>
 </tile>
 <tile id="14">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
</tileset>
