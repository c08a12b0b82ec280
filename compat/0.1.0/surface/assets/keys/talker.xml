<asset>
  <file>./talker.png</file>
  <frames>
    <frame id="0" x="0" y="0" w="16" h="16">Stand</frame>
    <frame id="1" x="16" y="0" w="4" h="4">Talk</frame>
  </frames>
</asset>
