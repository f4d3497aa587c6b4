<?xml version="1.0" encoding="UTF-8"?>
<searchresult>
  <query>q</query>
  <document id="0">
    <title>=1+1</title>
    <snippet>NULL</snippet>
    <url>https://example.org/a;=b</url>
    <sources>
      <source>pubmed</source>
      <source>arxiv</source>
    </sources>
    <field key="rank">
      <value type="java.lang.String" value="1" />
    </field>
    <field key="date">
      <value type="java.lang.String" value="2024-01-31" />
    </field>
    <field key="doi">
      <value type="java.lang.String" value="10.1000/a%20&lt;b&gt;" />
    </field>
    <field key="pmid">
      <value type="java.lang.String" value="12" />
    </field>
    <field key="folders">
      <value type="java.lang.String" value="Cats" />
    </field>
    <field key="mark">
      <value type="java.lang.String" value="kept" />
    </field>
  </document>
  <document id="1">
    <title>'Tis &lt;b&gt;</title>
    <snippet>a;"b &amp;amp; 1-2</snippet>
    <url />
    <sources>
      <source>notes</source>
    </sources>
    <field key="rank">
      <value type="java.lang.String" value="2" />
    </field>
    <field key="date">
      <value type="java.lang.String" value="2020" />
    </field>
    <field key="doi">
      <value type="java.lang.String" value="" />
    </field>
    <field key="pmid">
      <value type="java.lang.String" value="" />
    </field>
    <field key="folders">
      <value type="java.lang.String" value="Cats; Cats &gt; Dens" />
    </field>
    <field key="mark">
      <value type="java.lang.String" value="rejected" />
    </field>
  </document>
  <document id="2">
    <title>007</title>
    <snippet />
    <url />
    <sources />
    <field key="rank">
      <value type="java.lang.String" value="3" />
    </field>
    <field key="date">
      <value type="java.lang.String" value="" />
    </field>
    <field key="doi">
      <value type="java.lang.String" value="" />
    </field>
    <field key="pmid">
      <value type="java.lang.String" value="" />
    </field>
    <field key="folders">
      <value type="java.lang.String" value="Other topics" />
    </field>
    <field key="mark">
      <value type="java.lang.String" value="" />
    </field>
  </document>
  <group size="2" score="1" id="0">
    <title>
      <phrase>Cats</phrase>
    </title>
    <group size="1" score="1" id="1">
      <title>
        <phrase>Dens</phrase>
      </title>
      <document refid="1" />
    </group>
    <document refid="0" />
    <document refid="1" />
  </group>
  <group size="1" score="0" id="2">
    <title>
      <phrase>Other topics</phrase>
    </title>
    <document refid="2" />
  </group>
</searchresult>
