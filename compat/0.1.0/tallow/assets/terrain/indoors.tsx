<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="indoors" tilewidth="16" tileheight="16" tilecount="72" columns="12">
 <image source="indoors.png" width="192" height="96"/>
 <tile id="0">
  <properties>
   <property name="name" value="ground"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid|soft|pit"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="becomes" value="tiles"/>
   <property name="collision" value="solid|soft|pit"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="becomes" value="flags"/>
   <property name="collision" value="solid|soft|water"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid|soft|water"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="becomes" value="tiles"/>
   <property name="collision" value="solid|soft|water"/>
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
   <property name="becomes" value="chest_open"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="collision" value="solid"/>
   <property name="name" value="chest_open"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="becomes" value="boards"/>
   <property name="collision" value="solid|soft"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="becomes" value="flags"/>
   <property name="collision" value="solid|soft"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid|soft"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="becomes" value="tiles"/>
   <property name="collision" value="solid|soft"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="becomes" value="flags"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="becomes" value="tiles"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="becomes" value="flags"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="becomes" value="ground"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="becomes" value="tiles"/>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="collision" value="ladder"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="collision" value="hazard"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="collision" value="pit"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="collision" value="pit"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="name" value="flags"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="name" value="boards"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="name" value="tiles"/>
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
 <tile id="39">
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
 <tile id="44">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="49">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="collision" value="water"/>
  </properties>
  <animation>
   <frame tileid="50" duration="500"/>
   <frame tileid="67" duration="500"/>
  </animation>
 </tile>
 <tile id="51">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
</tileset>
