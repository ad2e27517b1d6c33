"""`invite`: the word that lets a friend in to this folder's server."""

import json
from argparse import Namespace
from contextlib import closing

from tui.cli.shared import data_folder
from tui.core.refusal import Refused
from tui.session.gate import Invitation
from tui.store import Store


def invite(args: Namespace) -> int:
    with closing(Store(data_folder(args))) as store:
        invitation = Invitation(store)
        if args.new:
            for child in store.people.everyone():
                if links := child.credentials_of("tablet"):
                    store.people.change_credentials(child, add=[], drop=links)
            invitation.renew()
        code = invitation()
    if store.trouble:
        raise Refused(store.trouble)
    print(json.dumps({"code": code}) if args.json else code)
    return 0
