"""The title of a reclustering. Anyone may be given its link, so what is stored names nothing private."""

from searchui.search.explore import facets
from searchui.search.explore.folders import Folder
from searchui.search.explore.selection import Selection
from searchui.search.models import Clustering
from searchui.search.sets.own_folders.overlay import children_in
from searchui.search.sets.own_folders.stored import OwnFolders

UNNAMED, FILTERED, REMIX = "Chosen results", "filtered", "Remix"


def of_selection(selection: Selection) -> tuple[str, str]:
    """The title for all and, if it filters an upload by details or columns, the one for its owner."""
    folders, filters = " + ".join(map(sheafs_label, selection.folders)), selection.filter_labels
    may_be_hidden = selection.result_set.upload_id and selection.result_set.limited_to is None
    hidden = [
        name for name in filters if may_be_hidden and facets.is_facet(name) and name not in facets.BASIC
    ]
    title = ", ".join(filter(None, [folders, *filters.values()]))
    if not hidden:
        return title, ""
    return ", ".join(
        [folders or UNNAMED, *(filters[name] for name in filters if name not in hidden), FILTERED]
    ), title


def sheafs_label(folder: Folder) -> str:
    return " + ".join(source.label for source in folder.sources) or (
        UNNAMED if folder.is_own else folder.label
    )


def shown(selection: Selection, step: Clustering) -> str:
    """For the visitor: by the name of their own folder, if it is that which was reclustered."""
    own = selection.whose.own
    if own and step.parent_id and step.title != REMIX and (label := label_of(own, set(step.selection or ()))):
        return label
    return step.private_title if step.private_title and not selection.result_set.limited_to else step.title


def label_of(own: OwnFolders, positions: set[int]) -> str:
    """Of the topmost own folder that holds just these results, if there is one."""
    children, labels = children_in(own), [""]

    def held(folder_id: str) -> frozenset[int]:
        members = own.folders[folder_id].members.union(*map(held, children[folder_id]))
        if members and members == positions:
            labels.append(own.folders[folder_id].label)
        return members

    for folder_id in children[""]:
        held(folder_id)
    return labels[-1]
