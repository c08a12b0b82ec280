<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="village" tilewidth="16" tileheight="16" tilecount="80" columns="8">
 <image source="village.png" width="128" height="160"/>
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
 </tile>
 <tile id="21">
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
 <tile id="30">
  <properties>
   <property name="collision" value="water"/>
  </properties>
 </tile>
 <tile id="31">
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
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="collision" value="empty solid empty solid"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="collision" value="solid empty solid empty"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="72">
  <properties>
   <property name="collision" value="empty solid empty solid"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="collision" value="solid empty solid empty"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="collision" value="solid"/>
  </properties>
 </tile>
</tileset>
