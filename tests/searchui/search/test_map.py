from xml.etree.ElementTree import fromstring


def test_the_downloaded_map_names_every_folder_and_holds_no_way_to_the_results(client, sample):
    page = client.get("/search?q=jaguar&source=sample", follow=True)
    picture = client.get(f"{page.request['PATH_INFO']}/map.svg").content
    titles = {title.text for title in fromstring(picture).findall(".//{*}title")}
    assert {f"{each.label}: {each.count} results" for each in page.context["tree"].top} <= titles
    assert page.context["result_set"].pk.encode() not in picture
