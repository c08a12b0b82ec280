<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="outdoors" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="outdoors.png" width="128" height="96"/>
 <tile id="0">
  <properties>
   <property name="name" value="ground"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid|soft"/>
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
 <tile id="11">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="collision" value="water"/>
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
 <tile id="19">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="collision" value="water"/>
  </properties>
  <animation>
   <frame tileid="20" duration="500"/>
   <frame tileid="30" duration="500"/>
  </animation>
 </tile>
 <tile id="21">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="becomes" value="chest_open"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="collision" value="solid"/>
   <property name="name" value="chest_open"/>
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
 <tile id="30">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
</tileset>
