"""Every way that the forge's state changes, by subject.

Parameters are named as in GitLab's REST API. In an update, None leaves a field alone and an empty value clears it.
"""
