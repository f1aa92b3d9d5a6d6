"""Draw the solution move by move, or replay your own moves and see where they lose.

Pictures in a terminal are in colour, unless NO_COLOR is set.
"""

import sys
from argparse import Namespace

from gridbfs._cli import options
from gridbfs._cli.inputs import opened_puzzle
from gridbfs._cli.paths import refuse_to_overwrite
from gridbfs._files import check_writable, write_whole
from gridbfs._model.puzzle import model_of
from gridbfs._render.files import encoder_for
from gridbfs._render.picture import lay_out
from gridbfs._render.scene import attempt_scene, solution_scene
from gridbfs._render.terminal import draw_for


def configure(parser: options.Parser) -> None:
    options.add_puzzle(parser)
    options.add_file(parser)
    parser.add_argument("--moves", metavar="M", help="your own attempt, such as DDRU")
    parser.add_argument("--out", metavar="PICTURE", help="write an .svg, a .png or a .gif")
    parser.add_argument("--title", default="", help="words to put before the picture's caption")
    options.add_board_options(parser)
    options.add_search_options(parser, max_moves=False)


def run(args: Namespace) -> int:
    encode = None if args.out is None else encoder_for(args.out)
    if encode:
        refuse_to_overwrite(args.out, [args.file])
        check_writable(args.out)
    with opened_puzzle(args) as puzzle:
        if args.moves is None:
            found = puzzle.solve(None, args.backend, args.max_memory)
            scene = solution_scene(puzzle, found)
        else:
            commas_part = not any("," in name for name in model_of(puzzle).names.names)
            moves = args.moves.replace(",", " ") if commas_part else args.moves
            scene = attempt_scene(puzzle, moves)
    if encode is None:
        print(draw_for(sys.stdout, scene))
    else:
        write_whole(args.out, encode(lay_out(scene, args.title)))
        print(scene.caption)
    return options.DONE
