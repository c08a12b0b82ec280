<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="40" columns="8">
 <image source="terrain.png" width="128" height="80"/>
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
 <tile id="24">
  <properties>
   <property name="collision" value="slope_up"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="collision" value="slope_down"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="collision" value="slope_up_low"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="collision" value="slope_up_high"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="collision" value="slope_down_high"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="collision" value="slope_down_low"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
</tileset>
