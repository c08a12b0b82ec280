<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="title" tilewidth="16" tileheight="16" tilecount="84" columns="12">
 <image source="title.png" width="192" height="112"/>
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
  <animation>
   <frame tileid="10" duration="500"/>
   <frame tileid="30" duration="500"/>
  </animation>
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
 <tile id="14">
  <animation>
   <frame tileid="14" duration="500"/>
   <frame tileid="31" duration="500"/>
  </animation>
 </tile>
 <tile id="40">
  <properties>
   <property name="name" value="end_1"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="becomes" value="end_1"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="name" value="end_2"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="becomes" value="end_2"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="name" value="end_3"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="becomes" value="end_3"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="name" value="end_4"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="becomes" value="end_4"/>
  </properties>
 </tile>
</tileset>
