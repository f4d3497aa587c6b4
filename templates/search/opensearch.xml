<?xml version="1.0" encoding="UTF-8"?>
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/" xmlns:moz="http://www.mozilla.org/2006/browser/search/">
  <ShortName>Sheaf</ShortName>
  <Description>Search results, sorted into folders by what they mean.</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image width="16" height="16" type="image/svg+xml">{{ icon }}</Image>
  <Url type="text/html" method="get" template="{{ search }}?q={searchTerms}"/>
  <moz:SearchForm>{{ home }}</moz:SearchForm>
</OpenSearchDescription>
