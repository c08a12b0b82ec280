<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="16" tileheight="16" tilecount="32" columns="8">
 <image source="cave.png" width="128" height="64"/>
 <tile id="0">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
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
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
</tileset>
