from django.urls import path

from searchui.search import opensearch

urlpatterns = [path("opensearch.xml", opensearch.description, name="opensearch")]
